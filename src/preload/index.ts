import { contextBridge, ipcRenderer } from 'electron'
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
