#include <stdio.h>

#include "load/site_parts.h"

static void read_wheels(hl_car_model *model, const hl_json *item) {
    hl_car_model_place_wheels(model);
    hl_json wheels = hl_json_member(item, "wheels");
    if (!wheels.value) {
        return;
    }
    model->wheel_count = hl_json_count(&wheels);
    if (model->wheel_count < 2 || model->wheel_count > HL_MAX_WHEELS) {
        hl_json_fail(&wheels, HL_INVALID, "needs from 2 to %d wheels, each [forward_m, right_m]",
                     HL_MAX_WHEELS);
    }
    HL_JSON_EACH(wheel, &wheels) { model->wheels[wheel.index] = hl_read_pair(&wheel); }
}

static hl_car_model read_model(const hl_json *item) {
    static const char *const kinds[] = {"car", "truck"};
    hl_car_model model = hl_car_model_pickup();
    hl_json name = hl_json_required(item, "name", "\"sedan\"");
    (void)snprintf(model.name, sizeof model.name, "%s", hl_json_as_text(&name, ""));
    hl_json kind = hl_json_member(item, "kind");
    model.is_truck = hl_json_as_choice(&kind, kinds, 2, 0) == 1;
    model.weight = hl_json_number(item, "weight", model.weight, 0, 1e9);
    model.length_m = hl_json_number(item, "length_m", model.length_m, 1, 40);
    model.width_m = hl_json_number(item, "width_m", model.width_m, 0.5, 2.7);
    model.height_m = hl_json_number(item, "height_m", model.height_m, 0.5, 6);
    model.wheel_radius_m = hl_json_number(item, "wheel_radius_m", model.wheel_radius_m, 0.1, 2);
    read_wheels(&model, item);
    hl_json_text(item, "body", "");
    hl_json painted = hl_json_member(item, "painted");
    HL_JSON_EACH(part, &painted) { hl_json_as_text(&part, ""); }
    return model;
}

void hl_read_car_models(hl_site *site, const hl_json *root) {
    hl_json models = hl_json_member(root, "models");
    if (hl_json_count(&models) > HL_MAX_CAR_MODELS) {
        hl_json_fail(&models, HL_LIMIT, "passes the limit of %d models", HL_MAX_CAR_MODELS);
    }
    HL_JSON_EACH(item, &models) {
        hl_json_allocated(&item, HL_PUSH(site->car_models, read_model(&item)));
    }
    if (root->value && site->car_models.count == 0) {
        hl_warn(&site->warnings, "npc_cars.json lists no \"models\", so every car is a pickup.");
    }
}
