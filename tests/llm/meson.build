engine_tests += {'llm': ['anthropic', 'apis', 'chat', 'llm', 'models', 'probe', 'responses', 'services']}

# The app tells the two kinds of server by their names.
fake_servers = []
foreach name : ['fake-llama-server', 'fake-ollama']
  fake_servers += executable(name, 'fake-server.c', dependencies: engine_deps)
endforeach

foreach name : ['hub', 'own-server', 'real-model']
  test(name,
    executable('test-' + name, 'test-' + name + '.c',
      c_args: '-DBUILD_DIR="@0@"'.format(meson.project_build_root()),
      dependencies: support_dep,
    ),
    suite: 'llm',
    depends: [reviewer_cli, fake_servers],
    env: test_env,
    protocol: 'tap',
    # The real model needs every core, so it runs alone and before the others.
    is_parallel: name != 'real-model',
    priority: name == 'real-model' ? 1000 : test_seconds.get(name, 0),
    timeout: 300,
  )
endforeach
