<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/example/Reviewer">
    <file alias="prompts/assistant-guided.txt">agent/prompts/assistant-guided.txt</file>
    <file alias="exams/witness.json">agent/exams/witness.json</file>
    <file alias="prompts/assistant.txt">agent/prompts/assistant.txt</file>
    <file alias="exams/auditor.json">agent/exams/auditor.json</file>
    <file alias="prompts/audit-comment.txt">agent/prompts/audit-comment.txt</file>
    <file alias="prompts/audit-rule.txt">agent/prompts/audit-rule.txt</file>
    <file alias="prompts/audit.txt">agent/prompts/audit.txt</file>
    <file alias="prompts/blind-reading.txt">agent/prompts/blind-reading.txt</file>
    <file alias="prompts/extract.txt">agent/prompts/extract.txt</file>
    <file alias="prompts/guided.txt">agent/prompts/guided.txt</file>
    <file alias="prompts/outside.txt">agent/prompts/outside.txt</file>
    <file alias="prompts/second-review.txt">agent/prompts/second-review.txt</file>
    <file alias="prompts/review.txt">agent/prompts/review.txt</file>
    <file alias="templates/invoice.json">core/templates/invoice.json</file>
    <file alias="templates/orders.json">core/templates/orders.json</file>
    <file>store/schema-1.sql</file>
    <file>store/schema-2.sql</file>
    <file>store/schema-3.sql</file>
    <file>store/schema-4.sql</file>
    <file>store/schema-5.sql</file>
    <file>store/schema-6.sql</file>
    <file>store/settings-3.json</file>
    <file>store/settings-5.json</file>
    <file>store/statistics.sql</file>
  </gresource>
</gresources>
