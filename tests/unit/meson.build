unit_sources = []
subdir('support')
subdir('java')
subdir('codes')
subdir('symbol')
subdir('builders')
subdir('archive')
subdir('classes')
subdir('analysis')
subdir('jni')
subdir('object')
subdir('inputs')
subdir('platform')
subdir('generate')
subdir('project')
subdir('check')
subdir('explain')

# Apart from the rest, since it must configure Catch2 before anything includes it.
catch_main = static_library('catch-main', 'main.cpp',
  dependencies: catch2,
  override_options: ['optimization=0', 'unity=off'],
  build_by_default: false,
)
unit_tests = executable('unit-tests', unit_sources,
  cpp_args: cxx.get_supported_arguments('-Wno-c2y-extensions'),  # Catch2 uses __COUNTER__.
  cpp_pch: 'pch/catch.hpp',
  link_with: catch_main,
  dependencies: [internals_dep, catch2],
  override_options: ['optimization=0', 'unity=off'],
  build_by_default: false,
)
test('unit', unit_tests, suite: 'unit', workdir: meson.current_source_dir() / '..', timeout: 300)
