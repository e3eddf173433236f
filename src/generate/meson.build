report_sources += files(
  'c_constant.cpp',
  'export_list.cpp',
  'header.cpp',
  'header_names.cpp',
  'hierarchy.cpp',
  'stubs.cpp',
)
