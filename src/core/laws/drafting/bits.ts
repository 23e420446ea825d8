/** A set of small whole numbers, one bit each. */
export type Bits = Uint32Array

export function noBits(size: number): Bits {
  return new Uint32Array(Math.ceil(size / 32))
}

export function include(bits: Bits, member: number): void {
  bits[member >> 5]! |= 1 << (member & 31)
}

export const both = (left: Bits, right: Bits): Bits => left.map((bits, index) => bits & right[index]!)
export const either = (left: Bits, right: Bits): Bits => left.map((bits, index) => bits | right[index]!)
export const without = (left: Bits, right: Bits): Bits => left.map((bits, index) => bits & ~right[index]!)

/** How many members two sets share, counted in parallel (Warren 2013, §5-1). */
export function shared(left: Bits, right: Bits): number {
  let count = 0
  for (let index = 0; index < left.length; index++) {
    let bits = left[index]! & right[index]!
    bits -= (bits >>> 1) & 0x55555555
    bits = (bits & 0x33333333) + ((bits >>> 2) & 0x33333333)
    count += Math.imul((bits + (bits >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24
  }
  return count
}
