import type { DeviceChoice, Effort } from '../../core/training.ts'
import type { ModelView } from '../../shared/training.ts'

export const effortWording: Record<Effort, { label: string; meaning: string }> = {
  quick: { label: 'Quick', meaning: 'A first look, soonest.' },
  standard: { label: 'Standard', meaning: 'The usual balance of time and accuracy.' },
  thorough: { label: 'Thorough', meaning: 'Trains longest, for your final proposals.' },
}

export const deviceLabels: Record<DeviceChoice, string> = {
  auto: 'Automatic',
  cpu: 'Processor (CPU)',
  cuda: 'NVIDIA graphics (CUDA)',
  webgpu: 'Other graphics (WebGPU)',
}

export function trainedAt(model: ModelView): string {
  return new Date(model.created).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })
}
