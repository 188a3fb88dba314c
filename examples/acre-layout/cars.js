// Invented vehicle models, sized like common North American ones.
import { round } from "./geometry.js";

/**
 * @param {string} name @param {string} body @param {number} weight how common it is
 * @param {number[]} size length, width, height and wheel radius in metres
 * @param {number[]} axles_m forward of the centre
 * @param {string[]} painted
 */
function model(name, body, weight, size, axles_m, painted = ["body", "roof"]) {
  const [length_m, width_m, height_m, wheel_radius_m] = size;
  const kind = body === "box_truck" || body === "semi" ? "truck" : "car";
  const right_m = round(width_m / 2 - 0.15);
  const wheels = axles_m.flatMap((forward_m) => [
    [forward_m, -right_m],
    [forward_m, right_m],
  ]);
  return { name, kind, body, weight, length_m, width_m, height_m, wheel_radius_m, wheels, painted };
}

export const CAR_MODELS = [
  model("Compact", "sedan", 2, [4.3, 1.78, 1.45, 0.31], [1.3, -1.35]),
  model("Sedan", "sedan", 3, [4.9, 1.84, 1.45, 0.33], [1.5, -1.35]),
  model("Crossover", "suv", 4, [4.6, 1.86, 1.68, 0.36], [1.35, -1.35]),
  model("Large SUV", "suv", 2, [5.3, 2.04, 1.92, 0.41], [1.7, -1.35]),
  model("Minivan", "van", 1, [5.15, 2, 1.77, 0.36], [1.6, -1.45]),
  model("Pickup", "pickup", 4, [5.9, 2.03, 1.96, 0.42], [1.95, -1.7], ["body", "cab"]),
  model("Box truck", "box_truck", 1, [8, 2.44, 3.5, 0.48], [3, -2], ["cab"]),
  model("Semi", "semi", 2, [21, 2.59, 4.1, 0.52], [9.3, 4.7, 3.4, -7.4, -8.7], ["cab"]),
];
