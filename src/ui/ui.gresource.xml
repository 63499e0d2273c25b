<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/example/Reviewer/ui">
    <file>style.css</file>
    <file>rv-window.ui</file>
    <file>desk/rv-decision-bar.ui</file>
    <file>desk/rv-desk.ui</file>
    <file>desk/rv-document-item.ui</file>
    <file>desk/rv-issue-list.ui</file>
    <file>queue/rv-queue-view.ui</file>
    <file>assistant/rv-assistant-panel.ui</file>
    <file>catalogs/rv-catalogs-view.ui</file>
    <file>lessons/lessons.css</file>
    <file>lessons/rv-lessons-view.ui</file>
    <file>lessons/rv-memory-view.ui</file>
    <file>pages/pages.css</file>
    <file>pages/rv-page-view.ui</file>
    <file>preferences/preferences.css</file>
    <file>preferences/rv-model-editor.ui</file>
    <file>preferences/rv-model-row.ui</file>
    <file>preferences/rv-models-page.ui</file>
    <file>record/record.css</file>
    <file>record/rv-comments-view.ui</file>
    <file>record/rv-entry-list.ui</file>
    <file>record/rv-record-panel.ui</file>
    <file>record/rv-run-view.ui</file>
    <file>workflow/rv-changes.ui</file>
    <file>workflow/rv-inspector.ui</file>
    <file>workflow/rv-step-card.ui</file>
    <file>workflow/rv-workflow-view.ui</file>
    <file>workflow/workflow.css</file>
  </gresource>
  <gresource prefix="/org/example/Reviewer/ui/icons/scalable/apps">
    <file>org.example.Reviewer.svg</file>
    <file>org.example.Reviewer-symbolic.svg</file>
  </gresource>
</gresources>
