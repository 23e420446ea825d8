import type { Command } from 'commander'
import { packState, removePack, useNvidiaCard } from '../operations/training/gpu-pack.ts'

export function addGpuCommand(program: Command): void {
  const gpu = program.command('gpu').description('install or remove the GPU pack, which an NVIDIA card needs')

  gpu
    .command('install')
    .description('install the GPU pack into the cache')
    .argument('<pack>', packState().file)
    .action(async (path: string) => {
      const controller = new AbortController()
      process.once('SIGINT', () => controller.abort())
      console.error('Unpacking and checking the GPU pack…')
      await useNvidiaCard(path, controller.signal)
      console.log('The GPU pack is installed. "urform doctor" tries the card.')
    })

  gpu
    .command('remove')
    .description('remove the GPU pack')
    .action(async () => {
      const { installed } = packState()
      await removePack()
      console.log(installed ? 'The GPU pack is removed.' : 'No GPU pack is installed.')
    })
}
