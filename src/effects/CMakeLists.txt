target_sources(takt PRIVATE
  audio.cpp camera.cpp canvas.cpp canvas_text.cpp canvas_view.cpp last_picture.cpp music.cpp smooth.cpp)
