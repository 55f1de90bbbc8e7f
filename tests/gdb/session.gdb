break cellar::stop_here
run
echo ---\n
takt tasks
takt task
takt task level.sentry
print level.bell
print level.health
print level.damage
print level.hits
print level.orders
print level.bat
print level.sentry
print level.nobody
