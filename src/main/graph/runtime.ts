import { UserError } from '../../core/errors.ts'
import { noRuntime } from '../../shared/training/devices.ts'

/** Why ONNX Runtime does not load, and what works without it. */
export function runtimeFailure(
  error: unknown,
  { platform, arch }: Pick<NodeJS.Process, 'platform' | 'arch'> = process,
): UserError {
  const { code, message } = error as NodeJS.ErrnoException
  const cause =
    platform === 'darwin' && arch === 'x64'
      ? 'ONNX Runtime is not made for Intel Macs.'
      : platform === 'win32' && code === 'ERR_DLOPEN_FAILED'
        ? 'ONNX Runtime needs the Microsoft Visual C++ Redistributable, version 2015 to 2022 or later. Install that, or use Urform’s installer, which brings it.'
        : `ONNX Runtime does not load (${message.split('\n')[0]}). Install Urform again.`
  return new UserError(
    `${noRuntime} ${cause} Everything else works, and Review still has the counting model’s proposals. To train or evaluate that, choose the system "correspondence" under Advanced, or with --system.`,
  )
}

/** Only what runs a network imports this, so nothing else fails with it. */
export const { default: runtime } = await import('onnxruntime-node').catch((error: unknown) => {
  throw runtimeFailure(error)
})
