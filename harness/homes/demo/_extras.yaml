# What `scripts/demo` adds to the home, for alarms, announcements and music. The cases do without it.
shows_announcements: true
devices:
  - {id: sams_phone, name: Sam's Phone}
library:
  artists:
    Queen: {Jazz: [Bicycle Race, Jealousy]}
    Miles Davis: {Kind of Blue: [So What, Blue in Green]}
  playlists: [Morning Radio, Kitchen Disco]
entities:
  - {id: assist_satellite.kitchen, device: kitchen_satellite}
  - {id: assist_satellite.study, device: study_satellite}
  - {id: assist_satellite.bedroom, device: bedroom_satellite}
  - id: media_player.kitchen_speaker
    name: Kitchen Speaker
    area: kitchen
    state: playing
    attributes:
      <<: &speaker
        device_class: speaker
        volume_level: 0.4
        supported_features:
          - media_player.MediaPlayerEntityFeature.PLAY
          - media_player.MediaPlayerEntityFeature.PAUSE
          - media_player.MediaPlayerEntityFeature.VOLUME_SET
          - media_player.MediaPlayerEntityFeature.VOLUME_MUTE
          - media_player.MediaPlayerEntityFeature.NEXT_TRACK
          - media_player.MediaPlayerEntityFeature.PREVIOUS_TRACK
          - media_player.MediaPlayerEntityFeature.PLAY_MEDIA
          - media_player.MediaPlayerEntityFeature.SEARCH_MEDIA
          - media_player.MediaPlayerEntityFeature.GROUPING
      media_title: So What
      media_artist: Miles Davis
  - {id: media_player.study_speaker, name: Study Speaker, area: study, attributes: *speaker}
  - {id: media_player.bedroom_speaker, name: Bedroom Speaker, area: bedroom, attributes: *speaker}
  - {id: light.porch, name: Porch Light, area: garden, state: "off"}
  - {id: binary_sensor.hall_motion, name: Hall Motion, area: hall, attributes: {device_class: motion}}
  - {id: person.sam, name: Sam, state: not_home, trackers: [device_tracker.phone]}
  - {id: device_tracker.phone, device: sams_phone, state: not_home}
  - {id: notify.phone, device: sams_phone}
  - id: weather.home
    name: Forecast
    attributes: {condition: rainy, native_temperature: -3.5, native_temperature_unit: °C}
    daily: [[rainy, 2, -4, 80], [cloudy, 4, -1, 20], [sunny, 6, 0, 0]]
