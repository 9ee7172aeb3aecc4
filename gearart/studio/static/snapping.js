// Where a figure comes to rest as it is moved, scaled or turned. Lengths are mm on the page, y down.
//
// Each function gives its result, and the `guides` that it snapped to as pairs of axis and place.

const TURN_STEP = 15; // degrees
const TURN_PULL = 3;
const LEAST_FACTOR = 0.02;
const ROUNDING = 0.02; // mm that the server's rounding may add

/** A figure's two edges and its middle along an axis. */
const linesOf = ({ box, pivot }, axis) => [box[axis], pivot[axis], box[axis + 2]];

/** For each of those, the places that pull it: a pair of where it goes, and the line to show. */
function targetsOf({ page, margin, leeway, figures }, index, axis) {
  const others = figures.filter((figure, number) => figure && number !== index);
  const shared = [page[axis] / 2, ...others.flatMap((figure) => linesOf(figure, axis))];
  const any = shared.map((place) => [place, place]);
  const [inset, far] = [leeway + ROUNDING, page[axis] - margin];
  return [[[margin + inset, margin], ...any], any, [[far - inset, far], ...any]];
}

/** The choice with the least `miss` within `reach`. Of equals, the first. */
const nearest = (choices, reach) =>
  choices.reduce((best, one) => (one.miss < (best?.miss ?? reach) ? one : best), null);

export function snapShift(scene, index, wanted, reach) {
  const guides = [];
  const shift = wanted.map((length, axis) => {
    const targets = targetsOf(scene, index, axis);
    const choices = linesOf(scene.figures[index], axis).flatMap((from, line) =>
      targets[line].map(([to, guide]) => {
        // The middle pulls harder, or the edges of a figure that fills the page would win.
        const miss = Math.abs(to - from - length) * (line === 1 ? 0.8 : 1);
        return { length: to - from, guide, miss };
      }),
    );
    const found = nearest(choices, reach);
    if (found) guides.push([axis, found.guide]);
    return found?.length ?? Math.round(10 * length) / 10;
  });
  return { shift, guides };
}

export function snapFactor(scene, index, wanted, reach) {
  const choices = [0, 1].flatMap((axis) => {
    const [lines, targets] = [linesOf(scene.figures[index], axis), targetsOf(scene, index, axis)];
    return [0, 2].flatMap((line) => {
      const arm = lines[line] - lines[1];
      return targets[line].map(([to, guide]) => {
        const factor = (to - lines[1]) / arm;
        return { factor, guides: [[axis, guide]], miss: Math.abs((factor - wanted) * arm) };
      });
    });
  });
  const free = { factor: +Math.max(LEAST_FACTOR, wanted).toPrecision(3), guides: [] };
  const possible = choices.filter(({ factor }) => factor >= LEAST_FACTOR);
  return nearest(possible, reach) ?? free;
}

/** In degrees anticlockwise, so that the figure's own rotation comes out whole. */
export function snapTurn(rotation, wanted, pulls) {
  const angle = rotation + wanted;
  const even = TURN_STEP * Math.round(angle / TURN_STEP);
  const snapped = pulls && Math.abs(even - angle) < TURN_PULL ? even : Math.round(angle);
  return { turn: snapped - rotation, guides: [] };
}
