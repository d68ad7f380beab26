"""Every scenario, with each database that it applies to."""

from tests.fault_injection import crashes, large_requests, load

SCENARIOS = {
    "process_kills": crashes.run_process_kills,
    "failover": crashes.run_failover,
    "database_restart": crashes.run_database_restart,
    "concurrent_clients": load.run_concurrent_clients,
    "long_polling": load.run_long_polling,
    "oversized_requests": large_requests.run_oversized_requests,
    "memory_growth": large_requests.run_memory_growth,
}
CASES = [
    (name, database)
    for name in SCENARIOS
    for database in ("sqlite", "postgres")
    if database == "postgres" or name not in ("failover", "database_restart")
]
