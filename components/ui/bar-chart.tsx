import type { ReactNode } from "react";
import { cn } from "./cn";
import { formatCount } from "./format";
import { FILLS } from "./meter";

export interface Bar {
  label: string;
  value: number;
  tone?: keyof typeof FILLS;
}

interface BarChartProps {
  label: string;
  bars: readonly Bar[];
  /** Makes each bar a button. */
  onSelect?: (index: number) => void;
  className?: string;
}

const MOST_AXIS_LABELS = 8;

export function BarChart({ label, bars, onSelect, className }: BarChartProps): ReactNode {
  const peak = Math.max(1, ...bars.map((bar) => bar.value));
  const labelEach = bars.length <= MOST_AXIS_LABELS;
  const axis = labelEach ? bars : [bars[0], bars.at(-1)];
  return (
    <figure aria-label={label} className={cn("flex h-28 flex-col gap-1", className)}>
      <div className="flex min-h-0 flex-1 gap-0.5 border-b">
        {bars.map((bar, index) => {
          const text = `${bar.label}: ${formatCount(bar.value)}`;
          const column = {
            title: text,
            "aria-label": text,
            className: "flex min-w-0 flex-1 items-end justify-center rounded-t-xs hover:bg-subtle",
          };
          const fill = (
            <span
              style={{ height: `${(bar.value / peak) * 100}%` }}
              className={cn(
                "w-full max-w-10 rounded-t-xs",
                bar.value > 0 && "min-h-0.5",
                FILLS[bar.tone ?? "accent"],
              )}
            />
          );
          const key = `${index} ${bar.label}`;
          return onSelect && bar.value > 0 ? (
            <button key={key} type="button" onClick={() => onSelect(index)} {...column}>
              {fill}
            </button>
          ) : (
            <div key={key} role="img" {...column}>
              {fill}
            </div>
          );
        })}
      </div>
      <div aria-hidden className="flex justify-between gap-0.5 text-muted text-xs">
        {axis.map((bar) => (
          <span key={bar?.label ?? ""} className={cn("truncate", labelEach && "flex-1 text-center")}>
            {bar?.label}
          </span>
        ))}
      </div>
    </figure>
  );
}
