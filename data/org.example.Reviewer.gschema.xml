<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="reviewer">
  <schema id="org.example.Reviewer" path="/org/example/Reviewer/">
    <key name="window-size" type="(ii)">
      <default>(1280, 860)</default>
      <summary>The width and height of the window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="pane-positions" type="ai">
      <default>[]</default>
      <summary>Where each divider of the Review view was dragged to, or -1</summary>
    </key>
    <key name="recent-projects" type="aay">
      <default>[]</default>
      <summary>The folders of the projects that were opened last</summary>
    </key>
    <key name="show-queue" type="b">
      <default>true</default>
      <summary>Whether the queue is shown beside the pages</summary>
    </key>
    <key name="lesson-columns" type="a(sibi)">
      <default>[]</default>
      <summary>The columns of the table of lessons</summary>
      <description>In order, each with its name, its width, whether it is shown, and 1 or -1 if it sorts the table up or down.</description>
    </key>
    <key name="export-style" type="s">
      <default>''</default>
      <summary>The format that was last chosen for an export</summary>
      <description>As JSON, with the keys of an Export step.</description>
    </key>
    <key name="served-projects" type="a{sv}">
      <default>{}</default>
      <summary>The projects that are served to outside agents</summary>
      <description>By the URI of its folder, whether a project is served while it is open, and on which port.</description>
    </key>
    <key name="lock-configuring" type="b">
      <default>false</default>
      <summary>Whether configuring is locked</summary>
      <description>The workflow, classes, rules, models and lessons can be read but not changed, and the Assistant cannot be asked. Reviewing still works.</description>
    </key>
  </schema>
</schemalist>
