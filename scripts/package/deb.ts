import { execFileSync } from 'node:child_process'
import { chmodSync, cpSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join, parse } from 'node:path'
import manifest from '../../package.json' with { type: 'json' }
import { root } from '../setup/paths.js'
import { libraryPackages } from '../setup/system.js'

/** Makes a Debian package of the unpacked app, with Debian's own tool, and answers with its path. */
export function makeDeb(unpacked: string): string {
  const tree = join(root, 'dist/deb')
  const place = (path: string): string => {
    mkdirSync(dirname(join(tree, path)), { recursive: true })
    return join(tree, path)
  }
  rmSync(tree, { recursive: true, force: true })
  cpSync(unpacked, place('opt/Urform'), { recursive: true })
  cpSync(join(root, 'build/deb/urform.desktop'), place('usr/share/applications/urform.desktop'))
  cpSync(join(root, 'build/deb/urform.xml'), place('usr/share/mime/packages/urform.xml'))
  cpSync(join(root, 'LICENSE'), place('usr/share/doc/urform/copyright'))
  for (const icon of readdirSync(join(root, 'build/icons')))
    cpSync(
      join(root, 'build/icons', icon),
      place(`usr/share/icons/hicolor/${parse(icon).name}/apps/urform.png`),
    )
  symlinkSync('/opt/Urform/urform-desktop', place('usr/bin/urform-desktop'))

  const fields = {
    Package: 'urform',
    Version: manifest.version,
    Architecture: 'amd64',
    Maintainer: 'The Urform authors',
    Section: 'science',
    Priority: 'optional',
    'Installed-Size': parseInt(execFileSync('du', ['-sk', tree], { encoding: 'utf8' })),
    Depends: [
      'libc6 (>= 2.34)',
      'libstdc++6 (>= 11)',
      ...libraryPackages,
      'shared-mime-info',
      'desktop-file-utils',
    ].join(', '),
    Recommends: 'libvulkan1, xdg-utils',
    Suggests: 'espeak-ng, fonts-noto-cjk',
    Description: manifest.description,
  }
  writeFileSync(
    place('DEBIAN/control'),
    Object.entries(fields)
      .map(([field, value]) => `${field}: ${value}\n`)
      .join(''),
  )
  execFileSync('chmod', ['-R', 'u=rwX,go=rX', tree])
  // Chromium's sandbox needs this helper where a user may not make namespaces, as on Ubuntu.
  chmodSync(join(tree, 'opt/Urform/chrome-sandbox'), 0o4755)

  const deb = join(root, `dist/urform_${manifest.version}_amd64.deb`)
  execFileSync('dpkg-deb', ['--root-owner-group', '-Zxz', '-z2', '--build', tree, deb])
  rmSync(tree, { recursive: true })
  return deb
}
