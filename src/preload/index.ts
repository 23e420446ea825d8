import { contextBridge, ipcRenderer, webUtils } from 'electron'
import type { Bridge } from '../shared/contract.ts'

let requests = 0

const bridge: Bridge = {
  async request(name, argument) {
    // A reply can overtake the events that were sent before it. This one travels with them, and so comes last.
    const turn = ++requests
    const told = new Promise((resolve) => ipcRenderer.once(`answered:${turn}`, resolve))
    const [reply] = await Promise.all([ipcRenderer.invoke('request', name, argument, turn), told])
    return reply
  },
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
