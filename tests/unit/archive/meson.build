unit_sources += files('module_image_test.cpp', 'zip_test.cpp')
