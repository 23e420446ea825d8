/** How many runs a costly property gets. URFORM_FUZZ multiplies it. */
export const fuzzed = (usual: number): number => usual * Number(process.env.URFORM_FUZZ ?? 1)
