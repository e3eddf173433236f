report_sources += files(
  'collector.cpp',
  'native_class_index.cpp',
  'proguard.cpp',
)
