demo_resources = gnome.compile_resources('demo-resources', 'demo' / 'demo.gresource.xml',
  source_dir: 'demo',
  c_name: 'rv_demo',
)
