import { app, dialog } from 'electron'

/**
 * Whether the app was started without Chromium's sandbox, as an AppImage's launcher does where `unshare` fails.
 * Chromium has no sandbox for root, who may ask to go without, but not through that launcher.
 */
export function lacksSandbox(): boolean {
  const isForUser = app.isPackaged && process.getuid?.() !== 0
  return app.commandLine.hasSwitch('no-sandbox') && (isForUser || 'APPIMAGE' in process.env)
}

/** Says why on the terminal and in a message box, and ends the app before any page is loaded. */
export async function refuseToStart(): Promise<void> {
  const message =
    'Urform does not run without its sandbox. The AppImage turns the sandbox off where "unshare -Ur true" fails, ' +
    'as on Ubuntu 24.04. Install the .deb package instead, or ask your administrator to allow user namespaces.'
  console.error(message)
  await app.whenReady()
  dialog.showErrorBox('Urform could not start', message)
  app.exit(1)
}
