#include "site/site.h"

void hl_car_model_place_wheels(hl_car_model *model) {
    model->wheel_count = 4;
    for (uint32_t i = 0; i < model->wheel_count; i++) {
        model->wheels[i] = (hl_vec2){model->length_m * (i < 2 ? 0.31 : -0.31),
                                     model->width_m * (i % 2 ? 0.43 : -0.43)};
    }
}

hl_car_model hl_car_model_pickup(void) {
    hl_car_model model = {
        .name = "pickup",
        .weight = 1,
        .length_m = 5.6,
        .width_m = 2,
        .height_m = 1.9,
        .wheel_radius_m = 0.4,
    };
    hl_car_model_place_wheels(&model);
    return model;
}
