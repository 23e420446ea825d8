import type { Command } from 'commander'
import { diagnose } from '../operations/training/doctor.ts'
import { terminalJob } from './terminal.ts'

export function addDoctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('check the CPU and the graphics card, and say how to make a missing device work')
    .option('--json', 'print the findings as JSON')
    .action(async ({ json }: { json?: boolean }) => {
      const diagnoses = await diagnose(terminalJob().pool)
      const lines = diagnoses.map(
        ({ device, verdict, finding, remedy }) =>
          device.padEnd(8) + verdict.padEnd(13) + finding + (remedy ? `\n${' '.repeat(21)}${remedy}` : ''),
      )
      console.log(json ? JSON.stringify(diagnoses, null, 2) : lines.join('\n'))
    })
}
