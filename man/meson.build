install_man('jnisym.1')

# The program writes its own completions, so a cross build installs none.
if meson.can_run_host_binaries()
  foreach shell, place : {
    'bash': ['bash-completion/completions', 'jnisym'],
    'zsh': ['zsh/site-functions', '_jnisym'],
    'fish': ['fish/vendor_completions.d', 'jnisym.fish'],
  }
    custom_target(
      output: place[1],
      command: [jnisym, 'completion', shell],
      capture: true,
      install: true,
      install_dir: get_option('datadir') / place[0],
    )
  endforeach
endif
