"""The six runs of the FIRE 2019 paper by team JU_SRM, as rankers."""
