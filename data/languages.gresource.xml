<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/example/Reviewer/languages">
    <file>packs.compiled</file>
  </gresource>
</gresources>
