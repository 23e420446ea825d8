import type { Command } from 'commander'
import type { Knob } from '../../core/training/settings.ts'
import { describePredictors, describeRecipe, describeSystems } from '../workers/systems.ts'

export function addCatalogueCommands(program: Command): void {
  const lists = [
    ['systems', 'list the systems on offer', describeSystems],
    ['predictors', 'list the reflex predictors that can rerank a system', describePredictors],
  ] as const
  for (const [command, description, list] of lists) {
    program
      .command(command)
      .description(description)
      .option('--json', 'print the list as JSON')
      .action(({ json }: { json?: boolean }) => {
        const lines = list().map(({ name, description }) => `${name.padEnd(19)}${description}`)
        console.log(json ? JSON.stringify(list(), null, 2) : lines.join('\n'))
      })
  }

  program
    .command('options <system>')
    .description("list a system's hyperparameters and presets")
    .option('--predictor <name>', 'with those of this reflex predictor')
    .option('--json', "print them as JSON, with the presets' values")
    .action((system: string, { predictor, json }: { predictor?: string; json?: boolean }) => {
      const recipe = describeRecipe({ system, predictor })
      const presets = Object.keys(recipe.presets)
      const lines = [
        ...recipe.knobs.map(describeKnob),
        ...(presets.length > 0 ? [`Presets: ${presets.join(', ')}`] : []),
      ]
      console.log(
        json ? JSON.stringify(recipe, null, 2) : lines.join('\n') || `${system} has nothing to set.`,
      )
    })
}

function describeKnob(knob: Knob): string {
  const range = knob.kind === 'switch' ? 'true or false' : `${knob.least} to ${knob.most}`
  return `${knob.name.padEnd(30)}${knob.label}: ${range}`
}
