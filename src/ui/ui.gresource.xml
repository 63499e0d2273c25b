<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/example/Reviewer/ui">
    <file>style.css</file>
    <file>pages/pages.css</file>
    <file>pages/rv-page-view.ui</file>
    <file>preferences/rv-model-editor.ui</file>
    <file>preferences/rv-model-row.ui</file>
    <file>preferences/rv-models-page.ui</file>
    <file>record/record.css</file>
    <file>record/rv-comments-view.ui</file>
    <file>record/rv-entry-list.ui</file>
    <file>record/rv-record-panel.ui</file>
    <file>record/rv-run-view.ui</file>
  </gresource>
</gresources>
