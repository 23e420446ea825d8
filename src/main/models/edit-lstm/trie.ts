import type { Code } from './alphabet.ts'

/** The nodes of one depth. Each continues a node of the level before it with one token. */
export interface Level {
  /** The number of its first node. Nodes are numbered level by level. */
  first: number
  parents: Int32Array
  tokens: Int32Array
}

/** Every context that occurs in some words, once. A set's candidates differ little, so they share most of theirs. */
export interface Trie {
  size: number
  levels: Level[]
  /** For each word and each of its places, the node of the context that ends there. */
  contexts: number[][]
}

/** A context is a token and up to `radius` tokens before it. */
export function trieOf(words: readonly Code[], radius: number): Trie {
  const growing: { parents: number[]; tokens: number[]; children: Map<number, number> }[] = []
  const child = (depth: number, parent: number, token: number): number => {
    const { parents, tokens, children } = (growing[depth] ??= {
      parents: [],
      tokens: [],
      children: new Map(),
    })
    const key = parent * 0x10000 + token
    let node = children.get(key)
    if (node === undefined) {
      children.set(key, (node = parents.length))
      parents.push(parent)
      tokens.push(token)
    }
    return node
  }
  const contexts = words.map((word) => {
    const nodes: number[] = []
    for (let place = 0, node = 0; place < word.length; place++) {
      if (place <= radius) node = child(place, node, word.charCodeAt(place))
      else {
        node = 0
        for (let depth = 0; depth <= radius; depth++)
          node = child(depth, node, word.charCodeAt(place - radius + depth))
      }
      nodes.push(node)
    }
    return nodes
  })

  let size = 0
  const levels = growing.map(({ parents, tokens }): Level => {
    size += parents.length
    return {
      first: size - parents.length,
      parents: Int32Array.from(parents),
      tokens: Int32Array.from(tokens),
    }
  })
  for (const nodes of contexts) {
    for (let place = 0; place < nodes.length; place++) nodes[place]! += levels[Math.min(place, radius)]!.first
  }
  return { size, levels, contexts }
}
