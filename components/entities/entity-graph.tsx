import Link from "next/link";
import type { ReactNode } from "react";
import { entityHref, KINDS } from "@/components/memory/entity-kinds";
import { plural } from "@/components/ui/format";
import type { EntityDetail } from "@/lib/contract/schemas/entity";

interface Point {
  x: number;
  y: number;
}

const CENTRE: Point = { x: 50, y: 50 };
const RADIUS: Point = { x: 35, y: 41 };

/** A place on an ellipse, in percent of the drawing. Even steps of height keep wide labels from overlapping. */
function placeOf(index: number, count: number): Point {
  const turn = (index + 0.25) / count;
  const height = 1 - 4 * Math.min(turn, 1 - turn);
  const side = turn < 0.5 ? 1 : -1;
  return { x: CENTRE.x + side * RADIUS.x * Math.sqrt(1 - height ** 2), y: CENTRE.y - RADIUS.y * height };
}

function ends(from: Point, to: Point): Record<"x1" | "y1" | "x2" | "y2", string> {
  return { x1: `${from.x}%`, y1: `${from.y}%`, x2: `${to.x}%`, y2: `${to.y}%` };
}

function at({ x, y }: Point): { left: string; top: string } {
  return { left: `${x}%`, top: `${y}%` };
}

const NODE =
  "absolute flex h-7 max-w-[30%] -translate-1/2 items-center gap-1.5 rounded-full border px-2.5 text-xs";

/** The entity in the middle, and a thicker line to each neighbour that shares more memories with it. */
export function EntityGraph({ bankId, entity }: { bankId: string; entity: EntityDetail }): ReactNode {
  const { neighbours, ties } = entity;
  const nodes = neighbours.map((neighbour, index) => ({
    ...neighbour,
    place: placeOf(index, neighbours.length),
  }));
  const placeNamed = (name: string): Point => nodes.find((node) => node.name === name)?.place ?? CENTRE;
  const most = Math.max(2, ...neighbours.map((neighbour) => neighbour.shared));

  return (
    <figure aria-label={`Neighbours of ${entity.name}`} className="relative h-96 rounded-lg border bg-canvas">
      <svg aria-hidden="true" className="absolute size-full">
        {ties.map(({ from, to }) => (
          <line
            key={`${from}\n${to}`}
            {...ends(placeNamed(from), placeNamed(to))}
            stroke="var(--color-muted)"
            strokeOpacity={0.6}
            strokeDasharray="3 4"
          />
        ))}
        {nodes.map(({ name, kind, shared, place }) => (
          <line
            key={name}
            {...ends(CENTRE, place)}
            stroke={KINDS[kind].color}
            strokeOpacity={0.45}
            strokeWidth={1 + (4 * (shared - 1)) / (most - 1)}
          />
        ))}
      </svg>
      <p style={at(CENTRE)} className={`${NODE} border-accent bg-accent-soft font-semibold text-accent`}>
        <span className="truncate">{entity.name}</span>
      </p>
      {nodes.map(({ name, shared, place }) => {
        const label = `${name}, in ${plural(shared, "shared memory", "shared memories")}`;
        return (
          <Link
            key={name}
            href={entityHref(bankId, name)}
            title={label}
            aria-label={label}
            style={at(place)}
            className={`${NODE} bg-surface shadow-xs hover:border-accent`}
          >
            <span className="truncate font-medium">{name}</span>
            <span className="text-muted tabular-nums">{shared}</span>
          </Link>
        );
      })}
    </figure>
  );
}
