import type uPlot from 'uplot'
import type { CurvePoint } from '../../core/training/settings.ts'
import { percent } from '../workspace/wording.ts'

/** A line of a chart. Those of held-out sets are dashed and dotted with points, as well as coloured. */
export interface Line {
  label: string
  measure: Exclude<keyof CurvePoint, 'fraction'>
  heldOut: boolean
}

export interface ChartStyle {
  lines: Line[]
  format: (value: number) => string
  /** The top of the vertical axis, if it is fixed. */
  ceiling?: number
}

export function chartData(curve: readonly CurvePoint[], lines: readonly Line[]): uPlot.AlignedData {
  return [
    curve.map(({ fraction }) => fraction),
    ...lines.map(({ measure }) => curve.map((point) => point[measure] ?? null)),
  ]
}

/** A canvas cannot read the theme's `light-dark()` colours, so an element in the page resolves them. */
function themeColour(host: HTMLElement, token: string): () => string {
  return () => {
    host.style.color = `var(${token})`
    return getComputedStyle(host).color
  }
}

/** The colours are looked up on every draw, so a redraw follows a change of theme. */
export function chartOptions(host: HTMLElement, { lines, format, ceiling }: ChartStyle): uPlot.Options {
  const axis = (text: (value: number) => string): uPlot.Axis => ({
    font: '11px system-ui, sans-serif',
    stroke: themeColour(host, '--ink-soft'),
    grid: { stroke: themeColour(host, '--line'), width: 1 },
    ticks: { show: false },
    values: (_plot, splits) => splits.map((value) => text(value)),
  })
  const series = ({ heldOut }: Line): uPlot.Series => {
    const colour = themeColour(host, heldOut ? '--warn' : '--accent')
    const points = { show: heldOut, size: 5, fill: colour }
    return { stroke: colour, width: 1.75, dash: heldOut ? [5, 4] : [], spanGaps: true, points }
  }
  return {
    width: host.clientWidth,
    height: host.clientHeight,
    padding: [10, 16, 0, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: {
      x: { time: false, range: [0, 1] },
      y: { range: (_plot, _lowest, highest) => [0, ceiling ?? (highest || 1) * 1.05] },
    },
    axes: [
      { ...axis(percent), size: 24, splits: [0, 0.25, 0.5, 0.75, 1] },
      { ...axis(format), size: 42 },
    ],
    series: [{}, ...lines.map(series)],
  }
}
