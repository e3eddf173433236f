library_sources += files(
  'class_filter.cpp',
  'harvest.cpp',
  'inputs.cpp',
  'labels.cpp',
  'layout.cpp',
  'scan_archive.cpp',
  'scan_folder.cpp',
  'scanner.cpp',
)
