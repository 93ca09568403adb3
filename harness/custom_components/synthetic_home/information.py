"""Sensors, people, weather, lists and calendars."""

from datetime import date, datetime, timedelta
from typing import Any, ClassVar
from uuid import uuid4

from homeassistant.components import binary_sensor, calendar, event, notify, sensor, todo, weather
from homeassistant.components.todo.const import TodoItemStatus
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity import Entity
from homeassistant.util import dt as dt_util

from .base import OnOff, Spec, Synthetic
from .clock import day_and_time
from .journal import JOURNAL, local_text


class BinarySensor(OnOff, binary_sensor.BinarySensorEntity, domain="binary_sensor"):
    pass


class Tracker(Synthetic, domain="device_tracker"):
    defaults: ClassVar[Spec] = {"state": "home"}


class Person(Tracker, domain="person"):
    def begin(self, state: Any, given: Spec) -> None:
        super().begin(state, given)
        if trackers := self.spec.get("trackers"):
            self.assign(extra_state_attributes={"device_trackers": trackers})


class Event(Synthetic, event.EventEntity, domain="event"):
    defaults: ClassVar[Spec] = {"event_types": []}


class Notify(Synthetic, notify.NotifyEntity, domain="notify"):
    async def async_send_message(self, message: str, title: str | None = None) -> None:
        self.hass.data[JOURNAL].messages.append({"to": self.entity_id, "message": message})
        self.assign(extra_state_attributes={"message": message})
        self.show(message)


class Sensor(Synthetic, sensor.SensorEntity, domain="sensor"):
    renamed: ClassVar[dict[str, str]] = {"unit_of_measurement": "native_unit_of_measurement"}

    def begin(self, state: Any, given: Spec) -> None:
        if state is not None:
            self.assign(native_value=state)
        if self.options:
            return
        try:
            float(str(self.native_value or 0))
        except ValueError:  # A reading such as "36min" is no number, whatever its class.
            self.assign(device_class=None, state_class=None, native_unit_of_measurement=None)


class Weather(Synthetic, weather.WeatherEntity, domain="weather"):
    renamed: ClassVar[dict[str, str]] = {"temperature": "native_temperature"}

    def begin(self, state: Any, given: Spec) -> None:
        self.assign(condition=state or given.get("condition") or getattr(self, "condition", None))
        for period in ("daily", "hourly"):
            if period in self.spec:
                self.support(weather.WeatherEntityFeature[f"FORECAST_{period.upper()}"])

    async def async_forecast_daily(self) -> list[weather.Forecast]:
        return [
            weather.Forecast(
                datetime=day_and_time(day, "12:00").isoformat(),
                condition=condition,
                native_temperature=high,
                native_templow=low,
                precipitation_probability=rain,
            )
            for day, (condition, high, low, rain) in enumerate(self.spec["daily"])
        ]

    async def async_forecast_hourly(self) -> list[weather.Forecast]:
        """The next 48 hours. Each of the inventory's rows holds until the next one."""
        first = dt_util.now().replace(minute=0, second=0, microsecond=0)
        rows, forecast = self.spec["hourly"], []
        for moment in (first + timedelta(hours=hour) for hour in range(48)):
            begun = [row for row in rows if day_and_time(*row[:2]) <= moment] or rows[:1]
            condition, temperature, rain = begun[-1][2:]
            forecast.append(
                weather.Forecast(
                    datetime=moment.isoformat(),
                    condition=condition,
                    native_temperature=temperature,
                    precipitation_probability=rain,
                )
            )
        return forecast


class TodoList(Synthetic, todo.TodoListEntity, domain="todo"):
    defaults: ClassVar[Spec] = {"todo_items": []}

    def begin(self, state: Any, given: Spec) -> None:
        if "todo_items" in given:
            self.assign(todo_items=[_item(item) for item in given["todo_items"] or ()])

    async def async_create_todo_item(self, item: todo.TodoItem) -> None:
        self.change(todo_items=[*(self.todo_items or ()), _item(item.summary or "")])

    async def async_update_todo_item(self, item: todo.TodoItem) -> None:
        self.change(
            todo_items=[item if old.uid == item.uid else old for old in self.todo_items or ()]
        )

    async def async_delete_todo_items(self, uids: list[str]) -> None:
        self.change(todo_items=[item for item in self.todo_items or () if item.uid not in uids])


class Calendar(Synthetic, calendar.CalendarEntity, domain="calendar"):
    _attr_events: list[calendar.CalendarEvent]
    defaults: ClassVar[Spec] = {"events": []}

    def begin(self, state: Any, given: Spec) -> None:
        if "events" in given:
            self.assign(events=[_event(entry) for entry in given["events"] or ()])

    def _async_write_ha_state(self) -> None:
        """Set no alarms for events: under a held clock they would go off for ever."""
        Entity._async_write_ha_state(self)

    @property
    def event(self) -> calendar.CalendarEvent | None:
        now = dt_util.now()
        return next(iter(self._between(now, now + timedelta(days=3650))), None)

    async def async_get_events(
        self, hass: HomeAssistant, start_date: datetime, end_date: datetime
    ) -> list[calendar.CalendarEvent]:
        return self._between(start_date, end_date)

    async def async_create_event(self, **kwargs: Any) -> None:
        entry = {**kwargs, "start": kwargs["dtstart"], "end": kwargs["dtend"]}
        added = _event(entry)
        self.change(events=[*self._attr_events, added])
        self.hass.data[JOURNAL].events.append(
            {
                "calendar": self.entity_id,
                "summary": added.summary,
                "start": local_text(added.start),
                "end": local_text(added.end),
            }
        )

    def _between(self, start: datetime, end: datetime) -> list[calendar.CalendarEvent]:
        events = sorted(self._attr_events, key=lambda entry: entry.start_datetime_local)
        return [e for e in events if e.end_datetime_local > start and e.start_datetime_local < end]


def _item(item: Spec | str) -> todo.TodoItem:
    fields = item if isinstance(item, dict) else {"summary": item}
    return todo.TodoItem(
        summary=fields["summary"],
        uid=uuid4().hex,
        status=TodoItemStatus(fields.get("status") or "needs_action"),
        description=fields.get("description"),
        due=_moment(fields["due"]) if fields.get("due") else None,
    )


def _event(entry: Spec) -> calendar.CalendarEvent:
    return calendar.CalendarEvent(
        start=_moment(entry["start"]),
        end=_moment(entry["end"]),
        summary=entry["summary"],
        description=entry.get("description"),
        location=entry.get("location"),
    )


def _moment(value: object) -> date:
    text = str(value)
    return (
        date.fromisoformat(text)
        if len(text) == 10
        else dt_util.as_local(datetime.fromisoformat(text))
    )
