"use client";

import "@xyflow/react/style.css";
import "./canvas.css";
import { Background, type Connection, Controls, MiniMap, Panel, ReactFlow } from "@xyflow/react";
import { LocateFixed, Maximize } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { Button } from "@/components/ui/button";
import type { Size } from "../layout/boxes";
import { usePlanActions } from "../plan-actions";
import { colorOf } from "../task-look";
import { DependencyLine } from "./dependency-line";
import { edgesOf, nodesOf, type Scene, type TaskNode } from "./flow-elements";
import { lookOfNode, TaskCard } from "./task-card";
import { useCamera } from "./use-camera";
import { useLayout } from "./use-layout";
import { useSize } from "./use-size";
import { COMFORTABLE_ZOOM, SMALLEST_ZOOM } from "./viewports";

const NODE_TYPES = { task: TaskCard };
const EDGE_TYPES = { dependency: DependencyLine };
/** Below this zoom a card is drawn as a coloured tile with its icon. */
const FAR_ZOOM = 0.33;
/** Above this many nodes, a plan opens on its current work, those out of view are not rendered and edges recede. */
const MANY_NODES = 100;

type PlanCanvasProps = Omit<Scene, "boxes" | "direction">;

export function PlanCanvas(props: PlanCanvasProps): ReactNode {
  const [measure, view] = useSize();
  return (
    <div ref={measure} className="relative min-h-64 flex-1 bg-canvas">
      {view && <Canvas {...props} view={view} />}
    </div>
  );
}

function Canvas({ graph, collapsed, search, openId, view }: PlanCanvasProps & { view: Size }): ReactNode {
  const { canWrite, addDependency } = usePlanActions();
  const { boxes, direction } = useLayout(graph, collapsed, view);
  const [hoveredId, setHoveredId] = useState<string | null>(null);
  const [chosenEdge, chooseEdge] = useState<string | null>(null);

  const scene = useMemo(
    () => ({ graph, boxes, direction, collapsed, search, openId }),
    [graph, boxes, direction, collapsed, search, openId],
  );
  const nodes = useMemo(() => nodesOf(scene), [scene]);
  const edges = useMemo(
    () => edgesOf(scene, hoveredId ?? openId).map((edge) => ({ ...edge, selected: edge.id === chosenEdge })),
    [scene, hoveredId, openId, chosenEdge],
  );
  const isCrowded = nodes.length > MANY_NODES;
  const { viewport, isFitted, moveTo, fit, showWork } = useCamera(nodes, view, isCrowded);

  function connect({ source, target }: Connection): void {
    const keyOf = (id: string): string => graph.tasks.find((task) => task.id === id)?.key ?? id;
    addDependency(keyOf(target), keyOf(source));
  }

  return (
    <div
      data-far={viewport.zoom < FAR_ZOOM}
      data-crowded={isCrowded}
      className="plan-canvas absolute inset-0"
    >
      <ReactFlow
        aria-label="Task graph. The outline view lists the same tasks."
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        defaultViewport={viewport}
        viewport={viewport}
        onViewportChange={moveTo}
        onConnect={connect}
        onEdgeClick={(_event, edge) => chooseEdge(edge.id)}
        onPaneClick={() => chooseEdge(null)}
        onNodeMouseEnter={(_event, node) => setHoveredId(node.id)}
        onNodeMouseLeave={() => setHoveredId(null)}
        nodesConnectable={canWrite}
        nodesDraggable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        deleteKeyCode={null}
        zIndexMode="manual"
        connectionRadius={40}
        onlyRenderVisibleElements={isCrowded}
        defaultMarkerColor={null}
        minZoom={SMALLEST_ZOOM}
        maxZoom={1.6}
      >
        <Background gap={20} />
        <Controls showInteractive={false} showFitView={false} />
        {!isFitted && (
          <MiniMap
            className="max-sm:hidden"
            pannable
            zoomable
            width={168}
            height={108}
            nodeColor={minimapColor}
            ariaLabel="Map of the whole plan"
          />
        )}
        <Panel position="top-right" className="m-2! flex gap-2">
          {!isFitted && (
            <Button size="sm" icon={Maximize} onClick={fit}>
              Whole plan
            </Button>
          )}
          {(!isFitted || viewport.zoom < COMFORTABLE_ZOOM * 0.8) && (
            <Button size="sm" icon={LocateFixed} onClick={showWork}>
              Current work
            </Button>
          )}
        </Panel>
      </ReactFlow>
    </div>
  );
}

function minimapColor({ data }: TaskNode): string {
  return data.subtasks && !data.isCollapsed ? "transparent" : colorOf(lookOfNode(data).tone);
}
