import { setFlagsFromString } from 'node:v8'

/** V8 lets the heap grow to four times what is in use before it collects, which a large import cannot afford. */
export function keepHeapSmall(forms: number): void {
  if (forms >= 100_000) setFlagsFromString('--heap-growing-percent=35')
}
