import { app, session } from 'electron'
import { manualOrigin } from './pages.ts'

const localSchemes = ['urform:', 'file:', 'data:', 'devtools:']

/** Keeps every page, present or future, from the network, from other pages and from the computer's devices. */
export function confinePages(): void {
  const { defaultSession } = session
  // The spelling checker would download dictionaries.
  defaultSession.setSpellCheckerLanguages([])
  defaultSession.setPermissionRequestHandler((_contents, _permission, answer) => answer(false))
  defaultSession.setPermissionCheckHandler(() => false)
  defaultSession.webRequest.onBeforeRequest(({ url }, answer) =>
    answer({ cancel: !localSchemes.includes(new URL(url).protocol) }),
  )
  defaultSession.on('will-download', (event) => event.preventDefault())
  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }))
    contents.on('will-attach-webview', (event) => event.preventDefault())
    contents.on('will-frame-navigate', (event) => {
      const turnsPage = [contents.getURL(), event.url].every((url) => url.startsWith(manualOrigin))
      if (!turnsPage) event.preventDefault()
    })
  })
}
