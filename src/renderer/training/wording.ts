import type { DeviceChoice, Effort } from '../../core/training/settings.ts'
import type { ModelView } from '../../shared/training/contract.ts'

export const effortWording: Record<Effort, { label: string; meaning: string }> = {
  quick: { label: 'Quick', meaning: 'The shortest wait, for a first look.' },
  standard: { label: 'Standard', meaning: 'A balance of time and accuracy.' },
  thorough: { label: 'Thorough', meaning: 'The longest wait, for final proposals.' },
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
