import { contextBridge, ipcRenderer, webUtils } from 'electron'
import type { Bridge } from '../shared/contract.ts'

const bridge: Bridge = {
  request: (name, argument) => ipcRenderer.invoke('request', name, argument),
  listen(name, listener) {
    const relay = (_event: unknown, value: Parameters<typeof listener>[0]): void => listener(value)
    ipcRenderer.on(`event:${name}`, relay)
    return () => ipcRenderer.off(`event:${name}`, relay)
  },
}

contextBridge.exposeInMainWorld('urform', bridge)

// A dropped file's path goes from here straight to the main process. The page can neither read nor forge one.
addEventListener('dragover', (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault())
addEventListener('drop', (event) => {
  const file = event.dataTransfer?.files[0]
  if (!file) return
  event.preventDefault()
  const path = webUtils.getPathForFile(file)
  if (event.isTrusted && path) ipcRenderer.send('drop', path)
})
