<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/example/Reviewer">
    <file compressed="true">translations.json</file>
  </gresource>
</gresources>
