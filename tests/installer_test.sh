#!/usr/bin/env bash
# Installs, uses and removes radask: installer_test.sh CMAKE BUILD_FOLDER
set -euxo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
first=$scratch/built prefix="$scratch/Mes études"
"$1" --install "$2" --component program --prefix "$first" >/dev/null

# The second time replaces the first.
"$first/lib/radask/install" "$prefix"
"$first/lib/radask/install" "$prefix"
rm -r "$first"
home=$prefix/lib/radask
grep -F "Exec=\"$home/bin/radask-desktop\" %F" "$prefix/share/applications/radask.desktop"
test -s "$home/share/radask/licences/dcmtk/COPYRIGHT"

# All but the C library comes from the installation.
foreign=$(ldd "$home"/libexec/radask* "$home"/lib/qt6/plugins/*/*.so | grep -F '=>' | grep -vF "=> $home/" |
  grep -vE '^\s(libc|libdl|libm|libmvec|libpthread|libresolv|librt|libutil)\.so' || true)
test -z "$foreign"

workspace=$prefix/share/radask
radask() { env -i "$prefix/bin/radask" --workspace "$workspace" "$@"; }
radask import "$home/share/radask/samples"
[[ $(radask series) == *CT* && $(radask model list) == *starter* ]]

"$home/uninstall"
test -s "$workspace/workspace.sqlite"
test -z "$(find "$prefix/bin" "$prefix/lib" "$prefix/share/applications" -mindepth 1 ! -name mimeinfo.cache)"
