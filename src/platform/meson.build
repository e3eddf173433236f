report_sources += files(
  'minimum_versions.cpp',
  'os_hint.cpp',
  'placement.cpp',
  'platform_path.cpp',
  'systems/base_system.cpp',
  'systems/runtimes.cpp',
  'systems/sysroot.cpp',
  'target_pattern.cpp',
)
