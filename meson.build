project('jnisym', 'cpp',
  version: '2.4.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  default_options: ['buildtype=release', 'warning_level=3', 'unity=on', 'unity_size=28'],
)

cxx = meson.get_compiler('cpp')
# The newest cross compiler for Windows is GCC 15.
if cxx.get_id() == 'gcc' and cxx.version().version_compare(meson.is_cross_build() ? '<15' : '<16')
  error('jnisym requires GCC 16 or clang 22, but "@0@" is GCC @1@. Set CXX to a newer compiler.'.format(
    ' '.join(cxx.cmd_array()), cxx.version(),
  ))
endif

# Meson 1.0 rejects cpp_std=c++23. Project arguments also follow a parent project's cpp_std.
language_standard = '-std=c++23'
add_project_arguments(language_standard, language: 'cpp')
if not cxx.has_header('flat_map', args: language_standard)
  error('jnisym requires GCC 16 or clang 22 with a C++23 standard library. To use the library of',
    'GCC 16 with clang, add --gcc-install-dir=DIR to CXX.')
endif

add_project_arguments(
  cxx.get_supported_arguments(
    '-Wconversion', '-Wsign-conversion', '-Wshadow', '-Wold-style-cast',
    '-ffunction-sections', '-fdata-sections',
  ),
  language: 'cpp',
)

if cxx.get_id() == 'clang'
  # The index of explain's patterns is made at compile time.
  add_project_arguments('-fconstexpr-steps=20000000', language: 'cpp')
endif

subdir('src')
subdir('man')

install_subdir('include/jnisym', install_dir: get_option('includedir'))

meson.override_find_program('jnisym', jnisym)
meson.override_dependency('jnisym', jnisym_dep)

if not meson.is_subproject()
  subdir('tests')
endif
