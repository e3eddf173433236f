unit_sources += files('platform_path_test.cpp')
