import type { Command } from 'commander'
import { diagnose } from '../operations/training/doctor.ts'
import { terminalPool } from './terminal.ts'

export function addDoctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('check the CPU and the graphics card, and say how to make a missing device work')
    .option('--json', 'print the findings as JSON')
    .action(async ({ json }: { json?: boolean }) => {
      // A missing driver prints its own warnings, with the lines of its source. The findings say the same in words.
      const diagnoses = await diagnose(terminalPool(json ? 'inherit' : 'ignore'))
      const lines = diagnoses.map(
        ({ device, verdict, finding, remedy }) =>
          device.padEnd(8) + verdict.padEnd(13) + finding + (remedy ? `\n${' '.repeat(21)}${remedy}` : ''),
      )
      if (diagnoses.some(({ device, verdict }) => device === 'cpu' && verdict === 'fit'))
        lines.push('', 'The CPU is all that Urform needs. A graphics card can only make training faster.')
      console.log(json ? JSON.stringify(diagnoses, null, 2) : lines.join('\n'))
    })
}
