<!DOCTYPE a [<!ENTITY b "c">]><a x="&#38;"><![CDATA[d]]><!-- e -->&b;</a>
