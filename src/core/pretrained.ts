export const pretrainedNames = ['flan-t5-small', 'flan-t5-base'] as const
export type PretrainedName = (typeof pretrainedNames)[number]

/** In decimal units, as Hugging Face gives them. */
export function formatBytes(bytes: number): string {
  if (bytes >= 999.5e6) return `${(bytes / 1e9).toFixed(1)} GB`
  return bytes >= 1e6 ? `${Math.round(bytes / 1e6)} MB` : `${Math.ceil(bytes / 1e3)} kB`
}
