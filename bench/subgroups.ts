/**
 * Where shared innovations rank the accepted subgroups of some families, with no tree given. A group counts only with
 * exactly its members, among the languages that have enough data. Usage: node bench/subgroups.ts DATA-FOLDER [FAMILY...]
 */
import { join } from 'node:path'
import { mean } from '../src/core/math/numbers.ts'
import { sharedInnovations } from '../src/main/operations/family/innovations.ts'
import { scratchProject } from '../src/main/operations/import/input.ts'
import type { Project } from '../src/main/project/project.ts'
import { languagesOf } from '../src/main/project/queries/summary.ts'
import { simulatedFamily } from '../tests/family/simulation.ts'
import { projectOf } from '../tests/support/projects.ts'

const [data = '', ...chosen] = process.argv.slice(2)

const chuukic =
  'Chuukese|Mortlockese|Puluwatese|Satawalese|Carolinian|Woleaian|Ulithian|Pulo-Annan|Sonsorolese|Tobi|Mapian'
const pohnpeic = 'Pohnpeian|Mokilese|Pingilapese|Ngatchikese'
const micronesian = { Chuukic: chuukic, Pohnpeic: pohnpeic, 'Pohnpeic-Chuukic': `${chuukic}|${pohnpeic}` }
const polynesian = {
  Tongic: 'Tonga|Niuean',
  Nuclear: '^(?!Tonga|Niuean)',
  Eastern:
    'Rapanui|Mangareva|Marquesan|Hawaiian|Maori|Tahitian|Austral|Tuamotuan|Rarotongan|Penrhyn|Rakahanga',
}
const western = 'Koreguahe|Kueretu|Maihiki|Sekoya|Siona'
const romance = { Western: 'French|Spanish|Portuguese', 'Ibero-Romance': 'Spanish|Portuguese' }

/** The input, its proto-language, and a pattern for the names in each subgroup. */
const families: Record<string, [string, string, Record<string, string>, ownTree?: boolean]> = {
  // Its own tree has only proto-languages, but tells which attested ones are not Micronesian.
  mcd: [join(data, 'formats/cldf/mcd'), 'Proto-Micronesian', micronesian],
  'mcd-with-outgroups': [join(data, 'formats/cldf/mcd'), 'Proto-Micronesian', micronesian, false],
  micronesian: [join(data, 'benchmarks/micronesian.tsv'), 'Proto-Micronesian', micronesian],
  walworth: [
    join(data, 'formats/lingpy/polynesian-aligned_22112018_corrected.tsv'),
    'Polynesian_658',
    polynesian,
  ],
  polynesian: [join(data, 'benchmarks/polynesian.tsv'), 'Polynesian', polynesian],
  tukanoan: [
    join(data, 'formats/cldf/chacontukanoan'),
    'Prototucanoan',
    {
      Eastern: `^(?!${western})`,
      Western: western,
      'Western without Kueretu': 'Koreguahe|Maihiki|Sekoya|Siona',
    },
  ],
  burmish: [
    join(data, 'benchmarks/burmish.tsv'),
    'ProtoBurmish',
    { Maruic: 'Atsi|Bola|Lashi|Maru', Burmese: 'OldBurmese|Rangoon', Achang: 'Achang|Xiandao' },
  ],
  sample: [join(import.meta.dirname, '../resources/sample/romance.tsv'), 'Latin', romance],
  romance: [join(data, 'benchmarks/romance-phon.tsv'), 'Latin', romance],
  hou: [
    join(data, 'benchmarks/hou.tsv'),
    'Middle Chinese',
    {
      Min: 'Xiamen|Fuzhou|Jianou|Shantou|Haikou',
      Yue: 'Guangzhou|Nanning|Hong Kong',
      Hakka: 'Meixian|Taoyuan',
      Wu: 'Shanghai|Suzhou|Hangzhou|Wenzhou',
      Xiang: 'Changsha|Xiangtan',
    },
  ],
}

async function groupsIn(project: Project): Promise<{ judged: string[]; groups: string[]; seconds: number }> {
  const names = new Map((await project.read(languagesOf)).map(({ id, name }) => [id, name]))
  const start = process.cpuUsage()
  const { languages, sparse, subgroups } = await sharedInnovations(project, project.node)
  const named = (ids: number[]): string[] => ids.map((id) => names.get(id)!).sort()
  const seconds = process.cpuUsage(start).user / 1e6
  await project.close()
  return {
    judged: named(languages.filter((id) => !sparse.includes(id))),
    groups: subgroups.map((group) => named(group.languages).join()),
    seconds,
  }
}

const isChosen = (name: string): boolean => chosen.length === 0 || chosen.includes(name)

for (const [family, [input, proto, accepted, ownTree]] of Object.entries(families).filter(([name]) =>
  isChosen(name),
)) {
  const { project } = await scratchProject(input, { proto, ownTree })
  const { judged, groups, seconds } = await groupsIn(project)
  const ranks = Object.entries(accepted).map(([name, pattern]) => {
    const members = judged.filter((language) => new RegExp(pattern).test(language))
    return `${name} (${members.length}) ${groups.indexOf(members.join()) + 1 || 'not found'}`
  })
  console.log(`${family}, ${judged.length} languages, ${seconds.toFixed(1)} s of CPU: ${ranks.join(', ')}`)
}

for (const [languages, replaced] of isChosen('simulated')
  ? [
      [12, 0],
      [12, 0.03],
      [40, 0.03],
    ]
  : []) {
  const scores: number[][] = []
  for (let seed = 101; seed <= 110; seed++) {
    const { table, clades } = simulatedFamily(seed, { languages, replaced })
    const { groups } = await groupsIn(await projectOf(table))
    const truth = clades.map((clade) => clade.toSorted().join())
    scores.push(
      [5, truth.length].map(
        (first) => groups.slice(0, first).filter((group) => truth.includes(group)).length / first,
      ),
    )
  }
  const [five, all] = [0, 1].map((index) => (100 * mean(scores.map((score) => score[index]!))).toFixed(0))
  console.log(
    `simulated, ${languages} languages, ${replaced} of words replaced on a branch: ${five}% of the first five are true, and ${all}% of as many as there are`,
  )
}
