# The globals that Neovim adds, for selene.
base: lua51
globals:
  vim:
    any: true
