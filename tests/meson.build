fuzz_targets = [
  'descriptor', 'declaration', 'symbol', 'zip', 'class', 'dex', 'elf', 'pe', 'macho', 'baseline',
  'explain', 'x86_64', 'aarch64',
]
fuzz_library = static_library('fuzz-targets', 'fuzz/targets.cpp', 'fuzz/explain.cpp',
  'fuzz/machine_code.cpp',
  dependencies: internals_dep,
  build_by_default: false,
)
foreach helper : ['inflate', 'loading']
  executable(helper, 'bench' / helper + '.cpp', dependencies: internals_dep, build_by_default: false)
endforeach

# Declared even where they are not built, so that clang-tidy sees them.
foreach target : fuzz_targets
  executable('fuzz-' + target, 'fuzz/entry.cpp',
    cpp_args: '-DFUZZ_TARGET="@0@"'.format(target),
    link_args: '-fsanitize=fuzzer',
    link_with: fuzz_library,
    dependencies: internals_dep,
    build_by_default: get_option('fuzzers'),
  )
endforeach

replay = executable('replay', 'fuzz/replay.cpp',
  link_with: fuzz_library,
  dependencies: internals_dep,
  build_by_default: false,
)

catch2 = dependency('catch2', include_type: 'system', required: get_option('tests'))
if catch2.found()
  subdir('unit')
endif

# These drive compilers, linkers, shells and JVMs.
if get_option('tests')
  foreach suite : ['cli', 'conformance', 'fuzz', 'install']
    test(suite, find_program('run.py'),
      args: [meson.project_build_root(), suite + '.'],
      suite: suite,
      depends: [jnisym, replay],
      is_parallel: false,
      timeout: 1800,
    )
  endforeach
endif
