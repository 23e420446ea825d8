import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import runtime from 'onnxruntime-node'
import { describe, expect, test, vi } from 'vitest'
import { profiled } from '../../bench/speed/placement.ts'
import { electronExecutable } from '../../scripts/setup/electron.js'
import { Random } from '../../src/core/math/random.ts'
import { deviceFor } from '../../src/main/graph/devices.ts'
import { examine } from '../../src/main/graph/examination.ts'
import { propose } from '../../src/main/models/propose.ts'
import { loadSystem, trainSystem } from '../../src/main/models/recipe.ts'
import { fit } from '../../src/main/models/urform/fit.ts'
import { encodeSets } from '../../src/main/models/urform/sampling.ts'
import { planFor } from '../../src/main/models/urform/plan.ts'
import { vocabularyOf } from '../../src/main/models/urform/tokens.ts'
import { quietMonitor, settingsOn, toyFamily } from '../support/networks.ts'
import { skipsWithout } from '../support/tools.ts'
import { withSlow } from '../support/slow.ts'

/** Electron brings an adapter that imitates a card in software. */
const adapter = join(dirname(electronExecutable()), 'vk_swiftshader_icd.json')
process.env.VK_ICD_FILENAMES = adapter

/** The adapter needs the system's Vulkan loader, which `.ci/run` installs. */
const hasLoader = spawnSync('/sbin/ldconfig', ['-p'], { encoding: 'utf8' }).stdout?.includes('libvulkan.so.1')

const distance = (found: Float32Array, expected: Float32Array) =>
  Math.hypot(...expected.map((value, at) => value - found[at])) / Math.hypot(...expected)

describe.skipIf(skipsWithout(hasLoader && existsSync(adapter)))('on the software WebGPU adapter', () => {
  const vocabulary = vocabularyOf(toyFamily)
  const encoded = encodeSets(toyFamily, vocabulary)
  const plan = {
    ...planFor(encoded, 'quick'),
    architecture: { width: 16, heads: 2, layers: 1 },
    steps: 4,
  }

  test("the default system has the CPU's losses and gradients, and all but the arithmetic of shapes stays on the card", async () => {
    const steps = async (device: 'cpu' | 'webgpu') => {
      const taken = []
      for await (const { loss, snapshot } of fit({ encoded, vocabulary, plan, device }, new Random(1)))
        taken.push({ loss, ...(await snapshot()) })
      return taken
    }
    const expected = await steps('cpu')
    const runs = vi.spyOn(runtime.InferenceSession.prototype as runtime.InferenceSession, 'run')
    const { result: found, nodes } = await profiled(() => steps('webgpu'))
    expect(nodes.filter(({ onCpu }) => !onCpu).length).toBeGreaterThan(1000)
    expect(nodes.filter(({ onCpu, ofShapes }) => onCpu && !ofShapes)).toEqual([])
    expect(found.map(({ loss }) => loss)).toEqual(expected.map(({ loss }) => expect.closeTo(loss, 3)))
    // After one step, the moment is a tenth of the gradient.
    expect(distance(found[0].moment, expected[0].moment)).toBeLessThan(1e-3)
    expect(distance(found[3].average, expected[3].average)).toBeLessThan(1e-2)
    // A tensor on the card is disposed of once it is used, and then has no location.
    const places = runs.mock.calls.flatMap(([feeds]) => feeds.weights?.location ?? [])
    expect(places).toEqual(['cpu', 'none', 'none', 'none'])
  })

  test.runIf(withSlow).each(['transformer', 'gru'])(
    '%s trains as on the CPU, and its model loads there',
    async (system) => {
      const options = {
        epochs: 1,
        batchSize: 12,
        ...(system === 'gru'
          ? { embedding: 8, hidden: 8 }
          : { width: 16, encoderLayers: 1, decoderLayers: 1 }),
      }
      const trained = async (device: 'cpu' | 'webgpu') => {
        const losses = []
        const monitor = { ...quietMonitor, curve: ({ loss }) => losses.push(loss) }
        const model = await trainSystem(
          { train: toyFamily, dev: [] },
          settingsOn(device, { system, options }),
          monitor,
        )
        return { model, losses }
      }
      const [expected, found] = [await trained('cpu'), await trained('webgpu')]
      expect(found.losses).toEqual([expect.closeTo(expected.losses[0], 3)])
      const best = async (model) =>
        (await propose(model, toyFamily.slice(0, 1), { top: 1, predictFor: 0 }, () => {}))[0][0]
      const [onCard, onCpu] = [
        await best(found.model),
        await best(await loadSystem({ system }, found.model.save(), 'cpu')),
      ]
      expect(onCpu).toMatchObject({ segments: onCard.segments, score: expect.closeTo(onCard.score, 2) })
    },
  )

  test.runIf(withSlow)('it agrees with the CPU in the examination, but auto does not take it', async () => {
    expect(await examine('webgpu')).toMatchObject({ deviation: expect.closeTo(0, 3) })
    const even = async function* () {
      for (;;) yield await new Promise((resolve) => setTimeout(resolve, 20))
    }
    expect(await deviceFor('auto', even, undefined, { cards: ['webgpu'] })).toBe('cpu')
  })
})
