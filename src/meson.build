public_sources = []  # Behind the installed headers.
reader_sources = []  # Their work grows with the bytes of the input.
report_sources = []  # Their work grows with the number of natives and findings.
program_sources = []
subdir('support')
subdir('java')
subdir('codes')
subdir('archive')
subdir('symbol')
subdir('classes')
subdir('object')
subdir('inputs')
subdir('platform')
subdir('ir')
subdir('arch')
subdir('analysis')
subdir('jni')
subdir('generate')
subdir('generate/keep_rules')
subdir('project')
subdir('check')
subdir('explain')
subdir('cli')

fmt = dependency('fmt', include_type: 'system').partial_dependency(compile_args: true, includes: true)
cli11 = dependency('CLI11', include_type: 'system')
json = dependency('nlohmann_json', include_type: 'system')
threads = dependency('threads')
cxx.has_header('utf8.h', required: true)

# libstdc++.a refers to these weakly, so a static link would leave them null.
pthread_functions = [
  '__pthread_key_create', 'pthread_cond_broadcast', 'pthread_cond_destroy', 'pthread_cond_signal',
  'pthread_cond_wait', 'pthread_create', 'pthread_detach', 'pthread_getspecific', 'pthread_join',
  'pthread_key_create', 'pthread_key_delete', 'pthread_mutex_lock', 'pthread_mutex_unlock',
  'pthread_once', 'pthread_rwlock_rdlock', 'pthread_rwlock_unlock', 'pthread_rwlock_wrlock',
  'pthread_setspecific',
]
# The first set of flags with which the probe runs is used. Packed relocations shorten start-up, but
# an older C library crashes on them.
plain_static_flags = ['-static-pie', '-Wl,-u,' + ',-u,'.join(pthread_functions)]
static_flags = []
static_option = get_option('static').disable_auto_if(get_option('b_sanitize') != 'none')
foreach flags : [plain_static_flags + '-Wl,-z,pack-relative-relocs', plain_static_flags]
  if static_option.disabled() or static_flags.length() > 0
    break
  endif
  probe = files('probes/static_link.cpp')
  probe_flags = flags + [language_standard, '-fPIE', '-pthread', '-ldeflate']
  if meson.can_run_host_binaries()
    result = cxx.run(probe, args: probe_flags, name: 'static PIE')
    static_flags = result.compiled() and result.returncode() == 0 ? flags : []
  elif cxx.links(probe, args: probe_flags, name: 'static PIE')
    static_flags = plain_static_flags
  endif
endforeach
static = static_option.require(
  static_flags.length() > 0,
  error_message: 'a static program with threads and libdeflate does not link or does not run',
).allowed()
deflate = dependency('libdeflate', static: static)
capstone = dependency('capstone', version: ['>=4', '<6'], static: static, include_type: 'system')
if static
  program_sources += files('arch/capstone/unused_architectures.cpp')
endif

precompiled = 'pch/standard.hpp'
public_headers = include_directories('../include')
all_headers = [public_headers, include_directories('.')]
library_options = {
  'include_directories': all_headers,
  'cpp_pch': precompiled,
  'gnu_symbol_visibility': 'hidden',
  'pic': true,
}
# The reports and the commands are a small part of any run, and -O1 shortens their build by a third.
cold_options = get_option('optimization') in ['2', '3'] ? ['optimization=1'] : []

libjnisym = static_library('jnisym', public_sources,
  kwargs: library_options,
  dependencies: [fmt, threads],
  install: true,
)
readers = static_library('readers', reader_sources,
  kwargs: library_options,
  dependencies: [fmt, deflate, capstone, threads],
)
reports = static_library('reports', report_sources,
  kwargs: library_options,
  dependencies: [fmt, threads],
  override_options: cold_options,
)
jnisym_dep = declare_dependency(
  include_directories: public_headers,
  link_with: libjnisym,
  dependencies: [fmt, threads],
)
internals_dep = declare_dependency(
  include_directories: all_headers,
  link_with: [reports, readers],
  dependencies: jnisym_dep,
)

import('pkgconfig').generate(
  name: 'jnisym',
  description: 'JNI symbols, JVMTI codes, class files and native libraries',
  libraries: ['-L${libdir}', '-ljnisym', threads],
)

jnisym = executable('jnisym', program_sources,
  cpp_args: '-DJNISYM_VERSION="@0@"'.format(meson.project_version()),
  override_options: cold_options,
  cpp_pch: precompiled,
  pie: true,
  link_args: [
    static_flags,
    cxx.get_supported_link_arguments('-Wl,--gc-sections'),
  ],
  dependencies: [internals_dep, capstone, cli11, json],
  install: true,
)
