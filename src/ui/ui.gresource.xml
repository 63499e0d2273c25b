<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/example/Reviewer/ui">
    <file>style.css</file>
  </gresource>
</gresources>
