public_sources += files(
  'cxx_symbol.cpp',
  'decoration.cpp',
  'demangle.cpp',
  'filter.cpp',
  'hooks.cpp',
  'mangle.cpp',
  'target.cpp',
)
