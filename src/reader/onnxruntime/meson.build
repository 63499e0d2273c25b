# ONNX Runtime is optional. It comes from the prefix that an option names, or else from the system,
# from the folder that build-aux/run installs it in, or from the active conda environment. The reader
# loads it at the first scan, and so works on if it is removed.
onnxruntime_dep = dependency('', required: false)
onnxruntime_library = ''
onnxruntime_rpath = ''
onnxruntime_prefixes = []

if get_option('onnxruntime').disabled()
  # Tesseract reads alone.
elif get_option('onnxruntime_prefix') != ''
  onnxruntime_prefixes = [get_option('onnxruntime_prefix')]
else
  onnxruntime_dep = dependency('libonnxruntime',
    version: '>= 1.20',
    method: 'pkg-config',
    include_type: 'system',
    required: false,
  )
  if onnxruntime_dep.found()
    onnxruntime_library = onnxruntime_dep.get_variable('libdir') / 'libonnxruntime.so'
    onnxruntime_dep = onnxruntime_dep.partial_dependency(compile_args: true, includes: true)
  endif
  onnxruntime_prefixes = run_command('sh', '-c',
    'echo "${XDG_DATA_HOME:-$HOME/.local/share}/reviewer/onnxruntime"; echo "$CONDA_PREFIX"',
    check: true,
  ).stdout().strip().split('\n')
endif

foreach prefix : onnxruntime_prefixes
  foreach headers : ['include', 'include/onnxruntime', 'include/onnxruntime/core/session']
    if (onnxruntime_dep.found() or not fs.exists(prefix / headers / 'onnxruntime_c_api.h')
        or not fs.exists(prefix / 'lib/libonnxruntime.so'))
      continue
    endif

    onnxruntime_rpath = prefix / 'lib'
    onnxruntime_library = prefix / 'lib/libonnxruntime.so'
    link_args = ['-Wl,-rpath,' + onnxruntime_rpath]

    # conda-forge's build needs the newer C++ libraries that come with it. A process has only one
    # copy of each, so the program asks for these before Poppler or Tesseract can load the system's.
    foreach name : ['libstdc++.so.6', 'libgcc_s.so.1']
      if fs.exists(prefix / 'lib' / name)
        link_args += '-Wl,--push-state,--no-as-needed,@0@,--pop-state'.format(prefix / 'lib' / name)
      endif
    endforeach

    onnxruntime_dep = declare_dependency(
      compile_args: '-isystem' + (prefix / headers),
      link_args: link_args,
    )
  endforeach
endforeach

if get_option('onnxruntime').enabled() or onnxruntime_prefixes == [get_option('onnxruntime_prefix')]
  assert(onnxruntime_dep.found(), 'ONNX Runtime was not found. See docs/installing.md.')
endif

config.set('HAVE_ONNXRUNTIME', onnxruntime_dep.found() ? 1 : false)
config.set_quoted('ONNXRUNTIME_LIBRARY', onnxruntime_library)
summary('ONNX Runtime', onnxruntime_dep.found(), bool_yn: true)
