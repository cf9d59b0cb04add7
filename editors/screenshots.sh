#!/usr/bin/env bash
# Retakes the screenshots in docs/images. Besides what .ci/tools installs, it needs Debian's xvfb, xauth, xterm,
# imagemagick, pngquant and fonts-jetbrains-mono. With an argument, vscode or neovim, it retakes only that editor's.
set -euo pipefail
script=$(realpath "$0")
cd "$(dirname "$script")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

vscode() {
  TRAITLENS_VSIX=$(npm run --silent --prefix editors/vscode package -- -out "$scratch") \
    node editors/vscode/test/screenshots.mjs "$scratch"
}

neovim() {
  local plugin=$PWD/editors/nvim
  go build ./server/cmd/traitlens # where the plugin looks first
  cp testdata/styles/Library.java "$scratch"
  cd "$scratch"
  LANG=C.UTF-8 xterm -geometry 124x44+0+0 -b 12 -fa "JetBrains Mono" -fs 13 -bg "#1e1e2e" \
    -e nvim --clean -n --listen ./socket --cmd "set runtimepath+=$plugin number termguicolors background=dark winborder=rounded" \
    -c "colorscheme catppuccin" Library.java &
  press() { nvim --clean --headless --server ./socket --remote-send "$1" && sleep 3; }
  shoot() { import -window root -trim +repage "$1.png"; }
  sleep 5
  press ':hi LspCodeLens guifg=#94e2d5 | hi NormalFloat guifg=#cdd6f4 | hi @markup.raw.block guifg=#f9e2af<CR>'
  press ':hi FloatBorder guifg=#89b4fa guibg=NONE | hi FloatTitle guibg=NONE | hi FloatFooter guibg=NONE<CR>'
  press ':<BS>6Gzt29GftK'
  shoot neovim
  press '0:TraitLens<CR>'
  shoot neovim-profile
  press ':qa!<CR>' 2>/dev/null || true # the answer is lost with the editor
  cd - >/dev/null
}

if (($# == 0)); then
  "$script" vscode
  "$script" neovim
  exit
elif [[ $1 == neovim && -z ${IN_XVFB-} ]]; then
  IN_XVFB=1 xvfb-run --auto-servernum --server-args "-screen 0 2000x1600x24" "$script" neovim
  exit
fi

"$1"
mkdir -p docs/images
for image in "$scratch"/*.png; do
  pngquant --force --strip --nofs --output "docs/images/$(basename "$image")" "$image"
done
